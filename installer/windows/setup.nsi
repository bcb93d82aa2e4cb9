; Installs for one user, with no administrator. nsis.py defines the names in capitals.
Target ${TARGET}
SetCompressor /SOLID lzma
SetCompressorDictSize 16
RequestExecutionLevel user
ManifestDPIAware true

!include MUI2.nsh
!include LogicLib.nsh
!include WinVer.nsh
!include x64.nsh
!include user-path.nsh

!define PROGRAM "$INSTDIR\Logit Lab.exe"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\LogitLab"
!define SCENE "LogitLab.Scene"

Name "Logit Lab"
BrandingText "Logit Lab ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Logit Lab"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Logit Lab will be removed. Your scenes, lessons, unsaved work and preferences will stay."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing, nor replaced.
!macro RequireClosed file
    ${DoWhile} ${FileExists} "${file}"
        ClearErrors
        FileOpen $0 "${file}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Logit Lab is open. Close it, and try again." /SD IDCANCEL IDRETRY`
            SetErrorLevel 2
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "Logit Lab needs 64-bit Windows 10 or newer." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section "Logit Lab"
    SectionIn RO
    !insertmacro RequireClosed "${PROGRAM}"
    !insertmacro RequireClosed "$INSTDIR\logit-lab.exe"
    ; An older version's libraries must not mix with these.
    ${If} ${FileExists} "$INSTDIR\Uninstall Logit Lab.exe"
        ExecWait '"$INSTDIR\Uninstall Logit Lab.exe" /S _?=$INSTDIR'
    ${EndIf}

    SetOutPath "$INSTDIR"
    File /r "${FOLDER}\*"
    File /oname=LICENSE.txt "${LICENCE}"
    WriteUninstaller "$INSTDIR\Uninstall Logit Lab.exe"
    SetOutPath "$DOCUMENTS"  ; the folder that the shortcut starts in, and so the first that Save offers
    CreateShortcut "$SMPROGRAMS\Logit Lab.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${UNINSTALL}" DisplayName "Logit Lab"
    WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL}" Publisher "The Logit Lab contributors"
    WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\Uninstall Logit Lab.exe"'
    WriteRegStr HKCU "${UNINSTALL}" QuietUninstallString '"$INSTDIR\Uninstall Logit Lab.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1

    WriteRegStr HKCU "Software\Classes\.logit" "" "${SCENE}"
    WriteRegStr HKCU "Software\Classes\${SCENE}" "" "Logit Lab scene"
    WriteRegStr HKCU "Software\Classes\${SCENE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "Software\Classes\${SCENE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro AnnounceFileTypes
SectionEnd

Section "The logit-lab command, on your PATH"
    !insertmacro EditUserPath add
SectionEnd

Section Uninstall
    !insertmacro RequireClosed "${PROGRAM}"
    !insertmacro RequireClosed "$INSTDIR\logit-lab.exe"
    !include "${REMOVALS}"
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\Uninstall Logit Lab.exe"
    RMDir "$INSTDIR"
    !insertmacro EditUserPath remove

    ; A later install, in another folder, may have taken these over.
    ReadRegStr $0 HKCU "${UNINSTALL}" InstallLocation
    ${If} $0 == $INSTDIR
        Delete "$SMPROGRAMS\Logit Lab.lnk"
        DeleteRegKey HKCU "${UNINSTALL}"
        DeleteRegKey HKCU "Software\Classes\${SCENE}"
        ReadRegStr $0 HKCU "Software\Classes\.logit" ""
        ${If} $0 == "${SCENE}"
            DeleteRegKey HKCU "Software\Classes\.logit"
        ${EndIf}
        !insertmacro AnnounceFileTypes
    ${EndIf}
SectionEnd
