; Adds $INSTDIR to the user's PATH, or removes it.
!include WinMessages.nsh
!include WordFunc.nsh

!macro EditUserPath how
    ; NSIS cuts long strings short, so a PATH that might not fit is left alone. $1 is its size in bytes.
    ; The first argument is HKEY_CURRENT_USER, signed so that it also holds in 64 bits.
    StrCpy $1 0
    System::Call 'advapi32::RegGetValueW(p -2147483647, w "Environment", w "Path", i 0x1000FFFF, p 0, p 0, *i 0 r1) i .r2'
    StrLen $3 "$INSTDIR"
    IntOp $1 $1 / 2
    !if ${how} == add
        IntOp $1 $1 + $3
    !endif
    IntOp $1 $1 + 4
    ReadRegStr $0 HKCU Environment Path
    ${If} $1 >= ${NSIS_MAX_STRLEN}
        DetailPrint "Your PATH is too long to change safely, and was left as it is."
    ${ElseIf} $0 != ""
    ${OrIf} $2 == 2  ; there is no PATH yet
    ${OrIf} $2 == 0
        ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
        StrCpy $0 $0 -1 1
        !if ${how} == add
            ${If} $0 == ""
                StrCpy $0 "$INSTDIR"
            ${Else}
                StrCpy $0 "$0;$INSTDIR"
            ${EndIf}
        !endif
        ${If} $0 == ""
            DeleteRegValue HKCU Environment Path
        ${Else}
            WriteRegExpandStr HKCU Environment Path $0
        ${EndIf}
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
    ${EndIf}
!macroend
